import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.Session;
import java.io.InputStream;

/** Prints a command's output through JSch: PORT COMMAND [KEY]. Without a key it gives a password. */
public class JschClient {
    public static void main(String[] arguments) throws Exception {
        JSch jsch = new JSch();
        if (arguments.length > 2) {
            jsch.addIdentity(arguments[2]);
        }
        Session session = jsch.getSession("play", "127.0.0.1", Integer.parseInt(arguments[0]));
        session.setPassword("anything");
        session.setConfig("StrictHostKeyChecking", "no");
        session.connect(30_000);
        ChannelExec channel = (ChannelExec) session.openChannel("exec");
        channel.setCommand(arguments[1]);
        InputStream output = channel.getInputStream();
        channel.connect();
        output.transferTo(System.out);
        session.disconnect();
    }
}
