//! The pieces at one time.

use super::answer::Melt;
use super::options::MeltOptions;
use super::span::round_as;
use crate::union_find::root;
use crate::{Argument, Control, Error, Raster, Result};

/// For every cell, row after row, the number of its piece at this time, or 0. Pieces are numbered from 1 by their
/// first cells. `loss` is [`Melt::loss`](crate::Melt::loss), and `options` gives the lattice and the least size.
/// If `loss` is `f32`, the time is first rounded to that type; [`Melt::pieces_at`] goes by the heights' type instead.
/// The running time is linear in the cells.
///
/// ```
/// use gridcleave::{MeltOptions, Raster, pieces_at};
///
/// let loss = Raster::new(1, 5, vec![9, 2, 9, 0, 4])?;
/// assert_eq!(pieces_at(&loss, 1.0, &MeltOptions::default())?, [1, 1, 1, 0, 2]);
/// assert_eq!(pieces_at(&loss, 4.0, &MeltOptions::default())?, [1, 0, 2, 0, 0]);
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[doc(alias("connected components", "label"))]
pub fn pieces_at(loss: &Raster<'_>, time: f64, options: &MeltOptions) -> Result<Vec<u32>> {
    label(loss, round_as(loss, time), options)
}

impl Melt {
    /// As [`pieces_at`], with this melt's loss times, lattice and least size. The time is first rounded to `f32`
    /// if the heights had that type.
    pub fn pieces_at(&self, time: f64, control: &Control) -> Result<Vec<u32>> {
        label(&self.loss, self.span.round(time), &self.options.clone().control(control.clone()))
    }
}

pub(super) fn label(loss: &Raster<'_>, time: f64, options: &MeltOptions) -> Result<Vec<u32>> {
    if time.is_nan() {
        return Err(Error::invalid(Argument::Time, "the time must be a number, not NaN"));
    }
    let (rows, cols) = loss.shape();
    options.control.check_memory(loss.bytes() + 5 * (rows * cols) as u64)?;
    // A label's parent is never greater than itself, so each piece's root is the label of its first cell.
    let (mut labels, mut parents, mut sizes) = (vec![0u32; rows * cols], vec![0u32], vec![0u32]);
    let (adjacency, land) = (options.land((rows, cols))?, loss.select(|lost| lost > time));
    for position in land.positions() {
        let mut label = 0;
        for earlier in adjacency.neighbours(position).filter(|&next| next < position) {
            let other = root(&mut parents, labels[earlier]);
            if other != 0 && label != 0 {
                parents[label.max(other) as usize] = label.min(other);
            }
            label = if other == 0 || label == 0 { label.max(other) } else { label.min(other) };
        }
        if label == 0 {
            label = parents.len() as u32;
            parents.push(label);
            sizes.push(0);
        }
        labels[position] = label;
        sizes[label as usize] += 1;
    }
    for label in (1..parents.len()).rev().filter(|&label| parents[label] as usize != label) {
        sizes[parents[label] as usize] += sizes[label];
    }
    let (mut numbers, mut count) = (vec![0; parents.len()], 0);
    for label in 1..parents.len() {
        let is_piece = parents[label] as usize == label && sizes[label] as usize >= options.min_size;
        count += u32::from(is_piece);
        numbers[label] = if is_piece { count } else { numbers[parents[label] as usize] };
    }
    labels.iter_mut().for_each(|label| *label = numbers[*label as usize]);
    Ok(labels)
}
