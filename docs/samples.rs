//! The manual's Rust samples, run as tests. They have a package of their own because a published
//! crate cannot include files from outside its folder.

#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("batch.md")]
    mod batch {}
    #[doc = include_str!("endgames.md")]
    mod endgames {}
    #[doc = include_str!("games.md")]
    mod games {}
    #[doc = include_str!("library.md")]
    mod library {}
    #[doc = include_str!("pdn.md")]
    mod pdn {}
    #[doc = include_str!("solver.md")]
    mod solver {}
    #[doc = include_str!("variants.md")]
    mod variants {}
}
