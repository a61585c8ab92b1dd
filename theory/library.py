"""What the whole of `lemmata.impl` promises to its callers."""

from lemmata.theory.claim import Claim

arguments = Claim(
    "impl.arguments",
    "arguments can be named, and a class that needs none can be made without",
    "In the public functions, classes and methods of `lemmata.impl.inference` and `lemmata.impl.fca`, no argument "
    "has to be passed by position. A concrete class whose arguments all have defaults can be made with none. "
    "`VKFClassifier`, which follows scikit-learn's conventions, is left out.",
    expect="bounded",
)
