//! Choosing an instruction set at run time.
//!
//! Hot code is written once, as a [`Kernel`] that is generic over an [`Isa`], and marked
//! `#[inline(always)]` throughout. [`Cpu::run`] compiles it into a function that has the
//! instruction set enabled, so a plain release build uses all that the CPU has. The most used pieces
//! are inlined only in an `optimized` build, for the reason that `build.rs` gives.
//!
//! The types of the x86 instruction sets are private to this module, and a kernel is given one
//! only after the CPU is known to have it. That is what makes their safe methods sound. NEON
//! and WebAssembly's vectors are compiled only for a target that is sure to have them.

#![allow(unsafe_code, reason = "intrinsics, behind proof that the CPU has them")]

#[cfg(all(target_arch = "x86_64", feature = "std"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", feature = "std"))]
mod avx512;
#[cfg(feature = "std")]
mod backend;
#[cfg(feature = "endgames")]
mod bit_mover;
#[cfg_attr(not(feature = "std"), allow(unused, reason = "only the kernels use masks"))]
mod bitboards;
#[cfg_attr(not(feature = "std"), allow(unused, reason = "only the search is left to use an `Isa`"))]
mod lanes;
#[cfg(neon)]
#[cfg_attr(not(feature = "std"), allow(unused, reason = "the search needs no lanes"))]
mod neon;
mod products;
#[cfg_attr(not(feature = "std"), allow(unused, reason = "the search may have vectors"))]
mod scalar;
#[cfg(any(all(target_arch = "x86_64", feature = "std"), neon, simd128))]
mod shuffles;
#[cfg(simd128)]
mod simd128;
#[cfg(all(test, feature = "std"))]
mod tests;
#[cfg(feature = "std")]
mod twice;
#[cfg(all(target_arch = "x86_64", feature = "std"))]
mod x86;

#[cfg(feature = "std")]
pub use backend::{Backend, BackendError};
#[cfg(feature = "endgames")]
pub(crate) use bit_mover::BitMover;
pub(crate) use bitboards::Bitboards;
pub(crate) use lanes::Lanes;
pub(crate) use products::{PAIR_OUTPUTS, PairWeights};
#[cfg(feature = "std")]
pub(crate) use {lanes::MAX_WIDTH, twice::Twice};

#[cfg(neon)]
use neon::Neon as Guaranteed;
use products::Sums;
#[cfg(not(any(neon, simd128)))]
use scalar::Portable as Guaranteed;
#[cfg(simd128)]
use simd128::Simd128 as Guaranteed;

/// Work that is compiled once for each instruction set.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, and so must all that it calls in its hot loops.
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// Proof that the CPU has an instruction set.
pub(crate) trait Isa: Copy {
    type Lanes: Lanes;

    /// Calls `work`, an `#[inline(always)]` closure, in a function of its own that has this
    /// instruction set enabled. Recursion goes through here.
    #[inline(never)]
    fn call<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Adds each pair of inputs, weighted, to each sum. Sums wrap.
    ///
    /// The weights are for a multiple of `PAIR_OUTPUTS` inputs, and any further inputs are ignored.
    #[inline(always)]
    fn add_products(self, sums: Sums, inputs: &[[i16; 2]], weights: &[PairWeights]) -> Sums {
        products::portable(sums, inputs, weights)
    }
}

/// An instruction set that this CPU has.
#[cfg(feature = "std")]
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    Portable(scalar::Portable),
    #[cfg(target_arch = "x86_64")]
    Bmi(x86::Bmi),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Skylake(x86::Skylake),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(neon)]
    Neon,
    #[cfg(simd128)]
    Simd128,
}

#[cfg(feature = "std")]
impl Cpu {
    pub(crate) const PORTABLE: Self = Self::Portable(scalar::Portable);

    /// The widest instruction set here.
    pub(crate) fn best() -> Self {
        Backend::all()
            .filter_map(|backend| Self::new(backend).ok())
            .last()
            .unwrap_or(Self::PORTABLE)
    }

    pub(crate) fn new(backend: Backend) -> Result<Self, BackendError> {
        let cpu = match backend {
            Backend::Auto => Some(Self::best()),
            Backend::Scalar => Some(Self::scalar()),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => x86::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => x86::Avx512::detect()
                .map(Self::Avx512)
                .or_else(|| x86::Skylake::detect().map(Self::Skylake)),
            #[cfg(neon)]
            Backend::Neon => Some(Self::Neon),
            #[cfg(simd128)]
            Backend::Simd128 => Some(Self::Simd128),
            _ => None,
        };
        cpu.ok_or(BackendError::Unavailable(backend))
    }

    fn scalar() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(bmi) = x86::Bmi::detect() {
            return Self::Bmi(bmi);
        }
        Self::PORTABLE
    }

    pub(crate) fn backend(self) -> Backend {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Backend::Avx2,
            #[cfg(target_arch = "x86_64")]
            Self::Skylake(_) | Self::Avx512(_) => Backend::Avx512,
            #[cfg(neon)]
            Self::Neon => Backend::Neon,
            #[cfg(simd128)]
            Self::Simd128 => Backend::Simd128,
            _ => Backend::Scalar,
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable(isa) => enter(isa, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Bmi(isa) => enter(isa, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(isa) => enter(isa, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Skylake(isa) => enter(isa, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(isa) => enter(isa, kernel),
            #[cfg(neon)]
            Self::Neon => enter(neon::Neon, kernel),
            #[cfg(simd128)]
            Self::Simd128 => enter(simd128::Simd128, kernel),
        }
    }

    /// Runs a kernel that is too large to compile more than once for each width of vector. It goes
    /// without the instructions that count bits in one lane or in sixteen.
    #[cfg(feature = "variants")]
    #[inline]
    pub(crate) fn run_by_width<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable(isa) => enter(isa, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Bmi(_) => enter(scalar::Portable, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(isa) => enter(isa, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Skylake(isa) => enter(isa, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(isa) => enter(isa.as_skylake(), kernel),
            #[cfg(neon)]
            Self::Neon => enter(neon::Neon, kernel),
            #[cfg(simd128)]
            Self::Simd128 => enter(simd128::Simd128, kernel),
        }
    }
}

/// Runs a kernel on AVX2 if there is any, and otherwise on what the target is sure to have. Two
/// copies of a large kernel that works on one position at a time are all that is worth compiling.
#[inline]
pub(crate) fn run_narrow<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(all(target_arch = "x86_64", feature = "std"))]
    if let Some(isa) = x86::Avx2::detect() {
        return enter(isa, kernel);
    }
    enter(Guaranteed, kernel)
}

/// Runs one stage of a long kernel in a function of its own, which halves the time that the kernel
/// takes to compile and shows each stage in a profile.
#[cfg(feature = "std")]
macro_rules! stage {
    ($isa:expr, $work:expr) => {
        $crate::cpu::apart(
            $isa,
            #[inline(always)]
            || $work,
        )
    };
}
#[cfg(feature = "std")]
pub(crate) use stage;

/// Code without the instruction set stands between the kernel and the stage, so neither can be
/// inlined into the other.
#[cfg(feature = "std")]
#[inline(never)]
pub(crate) fn apart<I: Isa, R>(isa: I, work: impl FnOnce() -> R) -> R {
    isa.call(work)
}

#[inline(always)]
fn enter<I: Isa, K: Kernel>(isa: I, kernel: K) -> K::Output {
    isa.call(
        #[inline(always)]
        move || kernel.run(isa),
    )
}

/// Starts to fetch a value into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast());
    }
    let _ = value;
}
