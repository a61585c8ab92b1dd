"""What `lemmata.impl.fca` promises beyond the article: its limits, its conventions and the parts of its kernels.

These stand apart so that a slip in one of them refutes no claim about the article's algorithms.
"""

from lemmata.theory.claim import Claim

contexts = Claim(
    "impl.fca.contexts",
    "a context has its table's names and polars, and is equal to its like",
    "A context takes a frame's labels as its names, unless others are given. It equals a context with the same "
    "crosses and names, with the same hash, and nothing else. Its polars are the defined ones.",
    expect="bounded",
)

sequences = Claim(
    "impl.fca.sequences",
    "every view of a listing shows the same concepts",
    "A listing's boolean arrays, lists of members, items, slices and batches hold the concepts that it yields. It "
    "equals a listing of the same context with the same intents in the same order, and nothing else. A batch is "
    "never empty, and a full one takes between half a megabyte and two, unless one concept takes more than one.",
    expect="bounded",
)

memory = Claim(
    "impl.fca.memory",
    "listings, streams and samples keep to their memory",
    "A listing is refused exactly if it has more concepts than its limit, or more bytes than the memory budget. A "
    "sample, and each array that is made from it, asks for just the bytes that it takes. In whatever order its "
    "slices are finished, a stream runs ahead of its reader by no more than its backlog and three slices a thread.",
    expect="bounded",
)

stacks = Claim(
    "impl.fca.stacks",
    "the search has the room that it needs, and asks for little more",
    "New stacks hold the root, and have the room to spare that was asked for. The room for dealing is what the "
    "largest deal takes, and at most a word more for each candidate. A search needs no longer a stack of words than "
    "what it writes, two columns and the room for dealing. Up to a minimum support of 2, the root has at most twice "
    "as many candidates as the table's shorter side has lines. Above that, the candidates are attributes.",
    expect="bounded",
)

threads = Claim(
    "impl.fca.threads",
    "tasks divide the work, and stop when it is given up",
    "A task of the search that has untried candidates above its last node can be cut. No more pieces are split "
    "off than were asked for, and all together hold its candidates once each and in order. After Ctrl-C, each batch "
    "that shares a sample's memory makes at most one more call of the kernel, and no thread of a listing is left.",
    expect="bounded",
)

sets = Claim(
    "impl.fca.sets",
    "the kernels' sets of words behave as sets",
    "Run as plain Python, the kernels' operations on sets of 64-bit words give the defined members, counts, "
    "relations, intersections and unions, and read no word outside a set. `member_lists` gives each set's first "
    "members. Compiled into the search and the chains, they give the concepts of tables whose columns are such sets.",
    expect="bounded",
)

polar = Claim(
    "impl.fca.polar",
    "the chains' kernel takes the defined polars, and counts its work",
    "In each of its ways, the kernel's polar adds just the members of its bound that lie on all the chosen lines. "
    "The work that it counts for a polar is positive, and that for a step is never negative. Neither is more than "
    "in proportion to the table.",
    expect="sampled",
)

draws = Claim(
    "impl.fca.draws",
    "the draws are SplitMix64, reduced by Lemire's method",
    "The kernel's random words are those of SplitMix64, and Lemire's method reduces their upper halves to a range. "
    "No word is shifted by 64 places or more, which compiled code leaves undefined. Each seed has its own stream.",
    expect="sampled",
)

lengths = Claim(
    "impl.fca.lengths",
    "the other chains count their draws, and keep to their caps",
    "`PastChain` has the coupled chain's mean length, and the stopped chain has E min(T, cap) / P{T <= cap}. "
    "`AfterSteps` stops a chain that has not ended after just so many draws, and a coupled pair then gives its lower "
    "concept. A stopped run may take its whole cap, and starts again after it. Under a cap of 0, a sample that needs "
    "draws is refused. The default cap is the total length of the seed's first 10 preliminary runs.",
    expect="bounded",
)

sample_size = Claim(
    "impl.learning.sample_size",
    "sample_size is the theorem's N, rounded up",
    "For n attributes, `sample_size` is (2(n + 1) - 2 log2 delta) / epsilon, computed in floating point and rounded "
    "up. Given epsilon and delta, `induce` asks for that many hypotheses.",
    expect="bounded",
)

budgets = Claim(
    "impl.learning.budgets",
    "induction keeps to its budgets of draws and of steps",
    "The draws of `induce` are the first runs of the coupled chain under its seed, each once. By default it "
    "gives up after 100 draws for each hypothesis, and at least 100,000. Its search for a "
    "hypothesis visits only sets of objects whose shared attributes lie inside no counter-example, and in which each "
    "further object took one away. It counts a step for each set, and for each later object that it tries there. It "
    "refuses a hopeless task if its steps suffice, and if they run out it leaves the matter to the draws.",
    expect="bounded",
)

voters = Claim(
    "impl.learning.voters",
    "the vote names the first voter of each class",
    "For each row and class, the compiled vote names the first hypothesis that votes, or -1 if none does.",
    expect="bounded",
)

layout = Claim(
    "impl.learning.layout",
    "scales lay out their attributes as saved models expect",
    "Intervals have an attribute for 'at or above' each cut, and then one for 'below' each. On n values, a nominal "
    "scale has n attributes, value sets 2n and an ordered scale 2n - 2. A semilattice lists its values by depth and "
    "then by name, and has an attribute for each that is no join of others. An order that lacks a meet is refused, "
    "and so are more than 4,096 levels. Scales on the same values are equal just if they are of one kind. The AND of "
    "several value sets allows those values alone, and `meaning` gives the levels that a similarity allows.",
    expect="bounded",
)

ties = Claim(
    "impl.learning.ties",
    "of intervals that are alike, the oldest is cut first",
    "Take the intervals that can be cut and hold the most entropy, to within rounding. If they all have the same "
    "number of rows in each class, the next entropy cut divides the one whose lower end was made first. The column's "
    "own lower end comes before every cut.",
    expect="bounded",
)
