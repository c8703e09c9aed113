// Joins standard input and output to a visit through x/crypto/ssh: PORT FINGERPRINT COMMAND [KEY].
// Without a key it gives a password.
package main

import (
	"fmt"
	"log"
	"net"
	"os"

	"golang.org/x/crypto/ssh"
)

func need(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func checkHost(_ string, _ net.Addr, key ssh.PublicKey) error {
	if ssh.FingerprintSHA256(key) != os.Args[2] {
		return fmt.Errorf("the host key has changed to one of %s", key.Type())
	}
	return nil
}

func main() {
	method := ssh.Password("anything")
	if len(os.Args) > 4 {
		file, err := os.ReadFile(os.Args[4])
		need(err)
		signer, err := ssh.ParsePrivateKey(file)
		need(err)
		method = ssh.PublicKeys(signer)
	}
	config := ssh.ClientConfig{User: "play", Auth: []ssh.AuthMethod{method}, HostKeyCallback: checkHost}
	client, err := ssh.Dial("tcp", "127.0.0.1:"+os.Args[1], &config)
	need(err)
	session, err := client.NewSession()
	need(err)
	session.Stdin = os.Stdin
	session.Stdout = os.Stdout
	need(session.RequestPty("xterm", 24, 80, nil))
	need(session.Run(os.Args[3]))
}
