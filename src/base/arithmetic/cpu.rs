//! Running code with the CPU's vector and bit instructions, where it has them.

/// Runs a closure that is marked `#[inline(always)]`, like everything hot that it calls.
///
/// Asking for `FnOnce` matters: `pulp` would call any other closure through a shim that is not
/// inlined, and so is compiled without the CPU's features.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
