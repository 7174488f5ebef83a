//! Sites: a list of named regions.
