//! Takes a file's fields in order. Numbers are big-endian.

pub struct ByteReader<'a> {
    rest: &'a [u8],
    length: usize,
    /// What is being read, for the error if the file ends there.
    part: &'static str,
}

impl<'a> ByteReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, length: bytes.len(), part: "header" }
    }

    pub fn begin(&mut self, part: &'static str) {
        self.part = part;
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    pub fn cut_short(&self) -> String {
        format!("it ends in its {}, after {} bytes: is the file cut short?", self.part, self.length)
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        let (taken, rest) = self.rest.split_at_checked(count).ok_or_else(|| self.cut_short())?;
        self.rest = rest;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        let (&taken, rest) = self.rest.split_first_chunk().ok_or_else(|| self.cut_short())?;
        self.rest = rest;
        Ok(taken)
    }

    pub fn pairs(&mut self, count: u16) -> Result<&'a [[u8; 2]], String> {
        Ok(self.take(2 * usize::from(count))?.as_chunks().0)
    }

    pub fn u8(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn i16(&mut self) -> Result<i16, String> {
        self.array().map(i16::from_be_bytes)
    }

    pub fn u24(&mut self) -> Result<u32, String> {
        let [high, middle, low] = self.array()?;
        Ok(u32::from_be_bytes([0, high, middle, low]))
    }

    pub fn u32(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_be_bytes)
    }

    pub fn skip(&mut self, count: usize) -> Result<(), String> {
        self.take(count).map(drop)
    }

    /// Passes over strings that each end in a zero byte.
    pub fn skip_strings(&mut self, count: usize) -> Result<(), String> {
        for _ in 0..count {
            let length = self.rest.iter().position(|&byte| byte == 0);
            let length = length.ok_or_else(|| self.cut_short())?;
            self.skip(length + 1)?;
        }
        Ok(())
    }

    /// Passes over fields that each begin with a byte for their length.
    pub fn skip_fields(&mut self, count: usize) -> Result<(), String> {
        for _ in 0..count {
            let length = self.u8()?;
            self.skip(length.into())?;
        }
        Ok(())
    }
}

pub fn unknown_event(code: u8, offset: usize) -> String {
    format!("byte {offset} has the unknown event {code}: is the file damaged?")
}
