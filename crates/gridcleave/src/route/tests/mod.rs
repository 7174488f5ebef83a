//! Every engine against a literal relaxation of all states.

mod any_angle;
mod case;
mod fields;
mod input;
mod networks;
mod oracle;
mod routes;
mod sweeps;
mod updates;
