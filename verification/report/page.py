"""A run of `check` or `audit` as one page. It needs no network and no script: the mathematics is MathML."""

import html
import json
from collections.abc import Mapping
from xml.etree import ElementTree

import jinja2
from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from lemmata.verification.report import terminal
from lemmata.verification.report.failures import Record, verdict_of
from lemmata.verification.report.graph import dependency_graph

# A definition's notation is the user's own LaTeX, in which \href and \style could reach beyond the page.
SAFE_ATTRIBUTES = frozenset({
    "accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness", "lspace", "mathvariant",
    "maxsize", "minsize", "notation", "rspace", "stretchy", "width",
})  # fmt: skip


def page(document: Record) -> bytes:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("lemmata.verification.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "math": typeset,
        "verdict": verdict_of,
        "data": lambda value: json.dumps(value, ensure_ascii=False),
    }
    if document["kind"] == "audit":
        written = templates.get_template("audit.html").render(run=document)
    else:
        claims = document["claims"]
        written = templates.get_template("check.html").render(
            run=document,
            main=[claim for claim in claims if not (claim["ok"] and terminal.is_support(claim))],
            graph=dependency_graph([*document["axioms"], *claims]),
            tally=terminal.tally(claims),
            second_solver=document["deep"] and terminal.second_solver(document),
        )
    return written.encode(errors="replace")


def typeset(formula: Mapping[str, str]) -> Markup:
    """Return a formula's LaTeX as MathML, or its text where it has no LaTeX that can be read."""
    try:
        root = convert_to_element(formula["latex"])
    except Exception:  # the converter has a dozen errors, with no base class of their own
        return Markup("<span>{}</span>").format(formula["text"])
    for element in root.iter():
        element.text = element.text and html.unescape(element.text)  # it writes signs as character references
        element.attrib = {name: value for name, value in element.attrib.items() if name in SAFE_ATTRIBUTES}
        if (
            element.tag == "mo"
            and element.text in ("(", ")", "[", "]")
            and not {"fence", "minsize"} & {*element.attrib}
        ):
            element.set("stretchy", "false")
    root.attrib |= {"displaystyle": "true", "aria-label": formula["text"]}
    return Markup(ElementTree.tostring(root, encoding="unicode", short_empty_elements=False))
