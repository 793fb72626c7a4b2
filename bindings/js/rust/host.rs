//! What JavaScript lends: a clock, and a listener for progress.

use crownhead::Control;
use serde_json::Value;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use wasm_bindgen::prelude::*;

/// The least time between two reports of a share.
const PACE: Duration = Duration::from_millis(50);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(typescript_type = "{ hear(json: string): boolean }")]
    pub type Listener;

    /// It never throws, and answers whether the work should go on.
    #[wasm_bindgen(method)]
    fn hear(this: &Listener, json: &str) -> bool;
}

pub(crate) fn now() -> Duration {
    Duration::try_from_secs_f64(milliseconds() / 1000.0).unwrap_or_default()
}

/// The progress of one piece of work, and the control that stops it if its listener fails.
pub(crate) struct Progress<'a> {
    listener: &'a Listener,
    pub(crate) control: Control,
    began: Duration,
    /// How many times [`PACE`] had passed at the last report of a share.
    beats: AtomicU64,
}

impl<'a> Progress<'a> {
    pub(crate) fn new(listener: &'a Listener) -> Self {
        Self { listener, control: Control::new(), began: now(), beats: AtomicU64::new(u64::MAX) }
    }

    pub(crate) fn tell(&self, news: &Value) {
        if !self.listener.hear(&news.to_string()) {
            self.control.stop();
        }
    }

    pub(crate) fn share(&self, share: f64) {
        let beats = self.elapsed().div_duration_f64(PACE) as u64;
        if self.beats.swap(beats, Relaxed) != beats || share == 1.0 {
            self.tell(&share.into());
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        now().saturating_sub(self.began)
    }
}
