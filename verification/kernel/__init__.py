"""The trusted part: whatever is `proved` is as sound as this package, the axioms, z3, sympy and mpmath.

`rules` is the only maker of a `Theorem`. `term` holds z3 terms in a normal form, well typed by `sorts`. `reader` and
`translator` bring z3 and sympy expressions into it, `traps` watches the user's `frames` while they are built, and
`statement` says what a claim asserts. `definitions` checks and unfolds definitions, and `domain` says where a term is
defined. `smt`, `algebra` and `evaluator`, with its `values`, serve the rules that ask z3, sympy and exact arithmetic.
"""
