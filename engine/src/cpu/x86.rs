//! The x86-64 instruction sets: what each needs, and the only way to come by one.

use super::{Isa, avx2, avx512};

/// States an instruction set's features once, for both detecting and enabling them.
macro_rules! instruction_set {
    ($(#[$doc:meta])* $name:ident, $lanes:ty, [$($feature:tt),+]) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name(());

        impl $name {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        impl Isa for $name {
            type Lanes = $lanes;

            #[inline(always)]
            fn call<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` comes from `detect`, which found each of these features.
                unsafe { enabled(work) }
            }
        }
    };
}

instruction_set! {
    /// Scalar code with the bit-counting instructions.
    Bmi, u32, ["popcnt", "lzcnt", "bmi1", "bmi2"]
}

instruction_set! {
    Avx2, avx2::Eight, ["popcnt", "lzcnt", "bmi1", "bmi2", "avx2"]
}

instruction_set! {
    Avx512, avx512::Sixteen,
    ["popcnt", "lzcnt", "bmi1", "bmi2", "avx2", "fma", "f16c", "avx512f", "avx512vpopcntdq"]
}
