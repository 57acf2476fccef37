//! Ctrl-C, and a request from the system to end.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use mopsus::Errors;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::{INTERRUPTED, refusal};

fn for_each_signal(register: impl Fn(i32) -> std::io::Result<signal_hook::SigId>) -> Result<(), Errors> {
    let registered = [SIGINT, SIGTERM].into_iter().try_for_each(|signal| register(signal).map(drop));
    registered.map_err(|error| refusal(format!("cannot listen for Ctrl-C: {error}")))
}

/// A signal sets the flag, so that the work can be wound up. One that finds it set does not wait.
pub fn listen(is_interrupted: &Arc<AtomicBool>) -> Result<(), Errors> {
    for_each_signal(|signal| {
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), is_interrupted.clone())
    })?;
    relay(is_interrupted)
}

/// A signal only sets the flag.
pub fn relay(is_interrupted: &Arc<AtomicBool>) -> Result<(), Errors> {
    for_each_signal(|signal| flag::register(signal, is_interrupted.clone()))
}
