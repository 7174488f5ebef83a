//! Buffers in one huge page. The greatest maze is 2 MB, and faulting that in page by page takes as long as starting a
//! process does.

#[cfg(feature = "practice")]
const HUGE_PAGE: usize = 2 << 20;

/// Zeroed bytes.
pub(super) struct Buffer {
    room: Vec<u8>,
    start: usize,
    length: usize,
}

impl Buffer {
    pub(super) fn new(length: usize) -> Self {
        #[cfg(all(feature = "practice", target_os = "linux"))]
        if (HUGE_PAGE / 4..=HUGE_PAGE).contains(&length) {
            let room = vec![0u8; 2 * HUGE_PAGE];
            gridcleave::internal::prefer_huge_pages(&room);
            return Self { start: room.as_ptr().addr().wrapping_neg() % HUGE_PAGE, room, length };
        }
        Self { room: vec![0; length], start: 0, length }
    }

    pub(super) fn bytes(&mut self) -> &mut [u8] {
        &mut self.room[self.start..][..self.length]
    }
}

/// Hands all that a stream holds to `work`.
#[cfg(feature = "practice")]
pub(super) fn with_content<T>(
    mut stream: impl std::io::Read,
    control: &gridcleave::Control,
    work: impl FnOnce(&[u8]) -> gridcleave_io::Result<T>,
) -> gridcleave_io::Result<T> {
    use std::io::Read;

    let mut head = [0; 16 << 10];
    let length = fill(&mut stream, &mut head)?;
    let mut page = Buffer::new(if length < head.len() { length } else { HUGE_PAGE });
    page.bytes()[..length].copy_from_slice(&head[..length]);
    // A terminal tells of its end only once.
    let more = if length < head.len() { 0 } else { fill(&mut stream, &mut page.bytes()[length..])? };
    let content = &page.bytes()[..length + more];
    control.check_memory(content.len() as u64)?;
    if content.len() < HUGE_PAGE {
        work(content)
    } else {
        work(&gridcleave_io::front::read_all(content.chain(stream), control)?)
    }
}

/// Reads until the buffer is full or the stream ends, and returns how much.
#[cfg(feature = "practice")]
fn fill(stream: &mut impl std::io::Read, buffer: &mut [u8]) -> gridcleave_io::Result<usize> {
    let mut length = 0;
    while length < buffer.len() {
        match stream.read(&mut buffer[length..]) {
            Ok(0) => break,
            Ok(more) => length += more,
            Err(cause) if cause.kind() == std::io::ErrorKind::Interrupted => {}
            Err(cause) => return Err(gridcleave_io::Error::system(cause)),
        }
    }
    Ok(length)
}
