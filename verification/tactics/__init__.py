"""Untrusted search that drives the kernel.

`proof` is what a written proof calls. Its steps cite `facts`, which `matching`, `instances` and `quantifiers` bring to
the goal's terms, and go to z3 through `solving` and `asking`.

`automatic` is the prover. It tries tactics on a goal in a `setting`, and each returns a `sketch` of a proof or None.
The tactics are in `logic`, `algebraic`, `calculus`, `substitutions`, `induction`, `sums`, `residues` and `limits`.
They share a normal form (`rewriting`, by `laws` and `polynomials`) and what is known of `atoms` and `closed_forms`.
`points` and `floats` steer them by example.
"""
