//! Keeping a long-running process small. Only glibc's allocator needs telling.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
mod allocator {
    /// By default each thread gets a heap of its own, and what one has freed is of no use to the others.
    const HEAPS: libc::c_int = 2;
    /// A block this large goes back to the system when it is freed. By default that bound grows with each one.
    const LARGE_BLOCK_BYTES: libc::c_int = 512 << 10;

    /// Call it before any thread is started.
    pub fn be_frugal() {
        // SAFETY: both only set a number that the allocator reads, and no other thread is running.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, HEAPS);
            libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
        }
    }

    /// Returns freed pages to the system.
    pub fn give_back() {
        // SAFETY: it takes the allocator's own locks, and touches only memory that is free.
        unsafe { libc::malloc_trim(0) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod allocator {
    pub fn be_frugal() {}

    pub fn give_back() {}
}

pub use allocator::{be_frugal, give_back};
