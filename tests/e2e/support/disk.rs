//! A small file system that really fills up. It lives in a mount namespace of its own, which needs
//! no privilege where user namespaces are allowed, and goes with the process that holds it.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, ErrorKind, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

pub struct Disk {
    holder: Child,
    mount_point: TempDir,
}

impl Disk {
    pub fn of_mebibytes(size: u32) -> Self {
        let mount_point = TempDir::new().unwrap();
        let script = format!(r#"mount -t tmpfs -o size={size}m tmpfs "$0" && echo mounted && cat"#);
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", &script]).arg(mount_point.path());
        let mut holder = unshare.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(holder.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, "mounted\n", "no tmpfs could be mounted");
        Self { holder, mount_point }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        format!("/proc/{}/root{}/{name}", self.holder.id(), self.mount_point.path().display())
            .into()
    }

    pub fn fill(&self) {
        self.fill_but(0);
    }

    pub fn fill_but(&self, free_bytes: u64) {
        let mut filler =
            File::options().create(true).append(true).open(self.path("filler")).unwrap();
        let error = loop {
            if let Err(error) = filler.write_all(&[1; 4096]) {
                break error;
            }
        };
        assert_eq!(error.kind(), ErrorKind::StorageFull);
        filler.set_len(filler.metadata().unwrap().len() - free_bytes).unwrap();
    }

    pub fn free(&self) {
        fs::remove_file(self.path("filler")).unwrap();
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        self.holder.kill().ok();
        self.holder.wait().ok();
    }
}
