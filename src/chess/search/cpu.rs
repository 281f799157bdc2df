//! Running code with the CPU's vector and bit instructions, where it has them.

use pulp::{Arch, Simd, WithSimd};

/// What the CPU offers, as found at run time.
#[derive(Clone, Copy)]
pub struct Cpu(Arch);

/// A closure that is called through `FnMut`. Calling it through `FnOnce`, as `pulp` would, goes
/// by a shim that is not inlined and so is compiled without the CPU's features.
struct Body<F>(F);

impl<R, F: FnMut() -> R> WithSimd for Body<F> {
    type Output = R;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) -> R {
        (self.0)()
    }
}

impl Cpu {
    pub fn detect() -> Self {
        Self(Arch::new())
    }

    /// Runs the closure, which must be `#[inline(always)]` like everything hot that it calls.
    #[inline(always)]
    pub fn run<R>(self, body: impl FnMut() -> R) -> R {
        self.0.dispatch(Body(body))
    }
}
