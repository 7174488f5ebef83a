//! The square buffers in which a tile is swept.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;

/// The side of a tile with its halo. A `u32` has a bit for each line, or for each lane of a line.
pub(crate) const SIDE: usize = 32;
/// Entries before and after a plane's lines, so that every line can be read one lane off.
const MARGIN: usize = 16;

/// The type of a surface's values.
pub(crate) trait Float: SimdFloatElement + Into<f64> + Send + Sync + 'static {
    const INFINITY: Self;
}

impl Float for f32 {
    const INFINITY: Self = f32::INFINITY;
}

impl Float for f64 {
    const INFINITY: Self = f64::INFINITY;
}

/// As many numbers as the processor takes at once.
pub(crate) type Vector<T, S> = <T as SimdFloatElement>::Native<S>;

/// A row of a tile, or a column. Its entries are its *lanes*.
pub(crate) type Line<T> = [T; SIDE];

#[inline(always)]
pub(crate) fn load<T: Float, S: Simd>(simd: S, line: &Line<T>, lane: usize) -> Vector<T, S> {
    Vector::<T, S>::from_slice(simd, &line[lane..][..Vector::<T, S>::LEN])
}

#[inline(always)]
pub(crate) fn store<T: Float, S: Simd>(_: S, vector: Vector<T, S>, line: &mut Line<T>, lane: usize) {
    vector.store_slice(&mut line[lane..][..Vector::<T, S>::LEN]);
}

/// The lesser in each lane, of numbers that are not NaN. WebAssembly's own `min` heeds NaN, which takes it several steps.
#[inline(always)]
pub(crate) fn least<T: Float, S: Simd>(one: Vector<T, S>, other: Vector<T, S>) -> Vector<T, S> {
    if cfg!(target_family = "wasm") { other.simd_lt(one).select(other, one) } else { one.min(other) }
}

/// Likewise the greater.
#[inline(always)]
pub(crate) fn most<T: Float, S: Simd>(one: Vector<T, S>, other: Vector<T, S>) -> Vector<T, S> {
    if cfg!(target_family = "wasm") { one.simd_lt(other).select(other, one) } else { one.max(other) }
}

/// Calls `work` with the first lane of each of a line's vectors.
#[inline(always)]
pub(crate) fn each_vector<T: Float, S: Simd>(mut work: impl FnMut(usize)) {
    let mut lane = 0;
    while lane < SIDE {
        work(lane);
        lane += Vector::<T, S>::LEN;
    }
}

/// A number for each cell of a tile and its halo.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Plane<T>([T; SIDE * SIDE + 2 * MARGIN]);

impl<T: Float> Plane<T> {
    pub(crate) fn filled(value: T) -> Self {
        Self([value; SIDE * SIDE + 2 * MARGIN])
    }

    /// A line as its [sources](super::sources) lie: straight, from one lane before, and from one lane after. Each of the
    /// last two has one lane of another line.
    #[inline(always)]
    pub(crate) fn sources(&self, line: usize) -> [&Line<T>; 3] {
        let first = MARGIN + line % SIDE * SIDE;
        [self.line_at(first), self.line_at(first - 1), self.line_at(first + 1)]
    }

    /// A line's worth of entries from some cell on, or from just before the first.
    #[inline(always)]
    pub(crate) fn shifted(&self, first: usize) -> &Line<T> {
        self.line_at(first.wrapping_add(MARGIN))
    }

    /// The entries from some cell on, line after line, and a few more.
    #[inline(always)]
    pub(crate) fn tail(&self, first: usize) -> &[T] {
        &self.0[MARGIN + first..]
    }

    #[inline(always)]
    pub(crate) fn tail_mut(&mut self, first: usize) -> &mut [T] {
        &mut self.0[MARGIN + first..]
    }

    /// One line to read, and another to write.
    #[inline(always)]
    pub(super) fn lines_mut(&mut self, from: usize, to: usize) -> (&Line<T>, &mut Line<T>) {
        let lines = self.0[MARGIN..].as_chunks_mut().0;
        let [from, to] = lines.get_disjoint_mut([from % SIDE, to % SIDE]).expect("a pass joins two lines");
        (from, to)
    }

    #[inline(always)]
    fn line_at(&self, first: usize) -> &Line<T> {
        self.0[first..].first_chunk().expect("a plane has margins")
    }

    /// Makes a square of as many lines as a vector has lanes the transpose of the other plane's at this line and lane.
    #[inline(always)]
    fn transpose_block<S: Simd>(&mut self, simd: S, other: &Self, line: usize, lane: usize) {
        let len = Vector::<T, S>::LEN;
        let (line, lane) = (line & (SIDE - len), lane & (SIDE - len));
        let get = |nth: usize| load(simd, &other[line + nth], lane);
        // The narrow ones are written out, since a build for size unrolls no loop.
        match len {
            2 => self.put(simd, get(0).interleave(get(1)), lane, line),
            4 => {
                let (even, odd) = (get(0).interleave(get(2)), get(1).interleave(get(3)));
                self.put(simd, even.0.interleave(odd.0), lane, line);
                self.put(simd, even.1.interleave(odd.1), lane + 2, line);
            }
            8 => self.transpose_lines::<S, 8>(simd, other, line, lane),
            _ => self.transpose_lines::<S, 16>(simd, other, line, lane),
        }
    }

    /// Stores vectors in two lines that follow each other.
    #[inline(always)]
    fn put<S: Simd>(&mut self, simd: S, (one, next): (Vector<T, S>, Vector<T, S>), line: usize, lane: usize) {
        store(simd, one, &mut self[line], lane);
        store(simd, next, &mut self[line + 1], lane);
    }

    /// Each perfect shuffle of the lines moves one bit of a line's number into that of a lane.
    #[inline(always)]
    fn transpose_lines<S: Simd, const LEN: usize>(&mut self, simd: S, other: &Self, line: usize, lane: usize) {
        let mut lines = [load(simd, &other[line], lane); LEN];
        for (nth, vector) in lines.iter_mut().enumerate() {
            *vector = load(simd, &other[line + nth], lane);
        }
        for _ in 0..LEN.ilog2() {
            let before = lines;
            for nth in 0..LEN / 2 {
                (lines[2 * nth], lines[2 * nth + 1]) = before[nth].interleave(before[nth + LEN / 2]);
            }
        }
        for (nth, &vector) in lines.iter().enumerate() {
            store(simd, vector, &mut self[lane + nth], line);
        }
    }
}

impl<T: Float> Index<usize> for Plane<T> {
    type Output = Line<T>;

    #[inline(always)]
    fn index(&self, line: usize) -> &Line<T> {
        self.line_at(MARGIN + line % SIDE * SIDE)
    }
}

impl<T: Float> IndexMut<usize> for Plane<T> {
    #[inline(always)]
    fn index_mut(&mut self, line: usize) -> &mut Line<T> {
        self.0[MARGIN + line % SIDE * SIDE..].first_chunk_mut().expect("a plane has margins")
    }
}

/// The same numbers along two *axes*: the lines of axis 0 are rows, and those of axis 1 are columns.
#[derive(Clone)]
pub(crate) struct Pair<T>([Plane<T>; 2]);

impl<T: Float> Pair<T> {
    pub(crate) fn filled(value: T) -> Self {
        Self([Plane::filled(value), Plane::filled(value)])
    }

    /// Copies all of one axis to the other.
    #[inline(always)]
    pub(crate) fn mirror<S: Simd>(&mut self, simd: S, axis: usize) {
        self.mirror_changes(simd, axis, &[u32::MAX; SIDE / 2]);
    }

    /// Copies some of one axis to the other. Each group of as many lines as a vector has lanes has a bit for each lane
    /// that has changed.
    #[inline(always)]
    pub(super) fn mirror_changes<S: Simd>(&mut self, simd: S, axis: usize, changes: &[u32; SIDE / 2]) {
        let [rows, columns] = &mut self.0;
        let (from, to) = if axis == 0 { (rows, columns) } else { (columns, rows) };
        transpose(simd, from, to, changes);
    }
}

/// Not inlined, since it is large and has many callers.
#[inline(never)]
fn transpose<T: Float, S: Simd>(simd: S, from: &Plane<T>, to: &mut Plane<T>, changes: &[u32; SIDE / 2]) {
    simd.vectorize(
        #[inline(always)]
        || {
            let len = Vector::<T, S>::LEN;
            let group = u32::MAX >> (SIDE - len);
            let mut blocks = [0; SIDE * SIDE / 4];
            let mut count = 0;
            for (nth, lanes) in changes[..SIDE / len].iter().enumerate() {
                for lane in (0..SIDE / len).map(|nth| nth * len) {
                    blocks[count % blocks.len()] = (nth * len * SIDE + lane) as u16;
                    count += usize::from(lanes >> lane & group != 0);
                }
            }
            for block in blocks[..count].iter().map(|&block| usize::from(block)) {
                to.transpose_block(simd, from, block / SIDE, block % SIDE);
            }
        },
    );
}

impl<T> Index<usize> for Pair<T> {
    type Output = Plane<T>;

    #[inline(always)]
    fn index(&self, axis: usize) -> &Plane<T> {
        &self.0[axis % 2]
    }
}

impl<T> IndexMut<usize> for Pair<T> {
    #[inline(always)]
    fn index_mut(&mut self, axis: usize) -> &mut Plane<T> {
        &mut self.0[axis % 2]
    }
}
