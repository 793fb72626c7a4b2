//! Ctrl-C. The first asks work to stop and keep what it has finished; a second ends the program.

use crownhead::Control;
use signal_hook::{consts::SIGINT, low_level};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static WAS_PRESSED: AtomicBool = AtomicBool::new(false);
static IS_WAITING: AtomicBool = AtomicBool::new(false);

#[allow(unsafe_code, reason = "a signal handler")]
static CONTROL: LazyLock<Control> = LazyLock::new(|| {
    let control = Control::new();
    let stopped = control.clone();
    let handler = move || {
        if WAS_PRESSED.swap(true, SeqCst) || IS_WAITING.load(SeqCst) {
            pass_on();
        }
        stopped.stop();
    };
    // SAFETY: the handler only touches atomics and raises the signal, as a handler may. If it
    // cannot be installed, the first Ctrl-C still ends the program.
    let _ = unsafe { low_level::register(SIGINT, handler) };
    control
});

/// The program's one control, which the first Ctrl-C stops. Until this is called, it ends the program.
pub fn catch() -> Control {
    CONTROL.clone()
}

/// Whether a Ctrl-C has been caught.
pub fn was_pressed() -> bool {
    WAS_PRESSED.load(SeqCst)
}

/// Runs a wait that no control can stop and that has nothing to lose, such as that for a typed
/// line. Meanwhile the first Ctrl-C ends the program.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, SeqCst);
    let result = wait();
    IS_WAITING.store(false, SeqCst);
    result
}

/// If a Ctrl-C was caught, ends the program by it, so that a script that ran the program ends too.
pub fn pass_on() {
    if was_pressed() {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}
