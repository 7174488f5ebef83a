//! A formula's steps on a row of cells. NaN stands for no value, and every operation passes it on.

use super::formula::{Binary, Step, Unary};

/// The rows that are in use, and those that were, for the next call.
#[derive(Default)]
pub(super) struct Stack(Vec<Vec<f64>>);

impl Stack {
    #[inline(always)]
    pub(super) fn run(&mut self, steps: &[Step], inputs: &[Vec<f64>], cols: usize) {
        let mut height = 0;
        for step in steps {
            if height == self.0.len() && matches!(step, Step::Number(_) | Step::Input(_)) {
                self.0.push(vec![0.0; cols]);
            }
            match (*step, self.0.split_at_mut(height)) {
                (Step::Number(number), (_, [free, ..])) => free.fill(number),
                (Step::Input(input), (_, [free, ..])) => free.copy_from_slice(&inputs[input]),
                (Step::Unary(function), ([.., top], _)) => unary(function, top),
                (Step::Binary(operator), ([.., left, right], _)) => binary(operator, left, right),
                _ => unreachable!("the parser gives each step its operands"),
            }
            height = height.wrapping_add_signed(growth(step));
        }
    }

    /// What the last run gave.
    pub(super) fn result(&mut self) -> &mut Vec<f64> {
        &mut self.0[0]
    }
}

/// A whole number from 0 up to 2³². Adding 2⁵² leaves it in the low bits, with no conversion to hold up vector code.
#[inline(always)]
pub(super) fn whole(number: f64) -> u32 {
    (number + (1u64 << 52) as f64).to_bits() as u32
}

fn growth(step: &Step) -> isize {
    match step {
        Step::Number(_) | Step::Input(_) => 1,
        Step::Unary(_) => 0,
        Step::Binary(_) => -1,
    }
}

/// The most rows that these steps have on the stack.
pub(super) fn height(steps: &[Step]) -> usize {
    steps.iter().fold((0, 0), |(height, most), step| (height + growth(step), most.max(height + growth(step)))).1
        as usize
}

#[inline(always)]
fn unary(function: Unary, row: &mut [f64]) {
    #[inline(always)]
    fn each(row: &mut [f64], function: impl Fn(f64) -> f64) {
        for value in row {
            *value = function(*value);
        }
    }
    match function {
        Unary::Negate => each(row, |value| -value),
        Unary::Abs => each(row, f64::abs),
        Unary::Sqrt => each(row, f64::sqrt),
        Unary::Exp => each(row, f64::exp),
        Unary::Log => each(row, f64::ln),
    }
}

#[inline(always)]
fn binary(operator: Binary, left: &mut [f64], right: &[f64]) {
    #[inline(always)]
    fn each(left: &mut [f64], right: &[f64], operator: impl Fn(f64, f64) -> f64) {
        for (left, &right) in left.iter_mut().zip(right) {
            *left = operator(*left, right);
        }
    }
    match operator {
        Binary::Add => each(left, right, |a, b| a + b),
        Binary::Subtract => each(left, right, |a, b| a - b),
        Binary::Multiply => each(left, right, |a, b| a * b),
        Binary::Divide => each(left, right, |a, b| if b == 0.0 && !a.is_nan() { f64::INFINITY } else { a / b }),
        Binary::Power if right.iter().all(|&power| power == 2.0) => each(left, right, |a, _| a * a),
        Binary::Power => each(left, right, |a, b| if a.is_nan() || b.is_nan() { f64::NAN } else { a.powf(b) }),
        Binary::Min => each(left, right, |a, b| if b < a || b.is_nan() { b } else { a }),
        Binary::Max => each(left, right, |a, b| if b > a || b.is_nan() { b } else { a }),
    }
}
