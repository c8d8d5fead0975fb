//! The search, its witnesses and reports, and sweeps.

#![cfg(test)]

mod adventures;
mod agreement;
mod plain;
mod reduction;
mod reports;
mod samples;
mod support;
mod timing;
mod verdicts;
