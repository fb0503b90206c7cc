"""Derivations as LaTeX tables, each on a page of its own size. They need only the standard packages."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ambitree.ccg.drawings.layout import Drawable, lay_out, noted
from ambitree.ccg.parse import Parse

START = r"""\documentclass{article}
\usepackage{iftex}
% \ccgchar is a character that pdfLaTeX lacks. The other engines show it if the font has it.
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \newcommand\ccgchar[2]{[U+#1]}
\else
  \newcommand\ccgchar[2]{\iffontchar\font"#1 #2\else[U+#1]\fi}
\fi
\ifLuaTeX \let\pdfpagewidth\pagewidth \let\pdfpageheight\pageheight \fi
\newcommand\ccgword[1]{\multicolumn{1}{c}{#1}}
\newcommand\ccgrule[2]{\multicolumn{#1}{c}{\hrulefill\smash{\raisebox{-0.35ex}{\scriptsize#2}}}}
\newcommand\ccgcat[2]{\multicolumn{#1}{c}{\textsf{\small#2}}}
\newenvironment{ccgpage}{\setbox0=\hbox\bgroup\setlength\tabcolsep{4pt}}{\egroup
  \global\pdfpagewidth=\dimexpr\wd0+24pt\relax \global\pdfpageheight=\dimexpr\ht0+\dp0+24pt\relax
  \global\hoffset=\dimexpr12pt-1in\relax \global\voffset=\hoffset \shipout\box0}
\begin{document}
"""
END = "\\end{document}\n"

_PANEL_WIDTH = 700  # characters; TeX has no length above 5.75 m
_MAX_WORD_LENGTH = 200
_ESCAPES = {
    **{character: rf"\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}",
    '"': r"\textquotedbl{}", "`": r"\textasciigrave{}",
    # Braces keep these out of ligatures.
    **{character: f"{{{character}}}" for character in "-',!?‘’–"},
}  # fmt: skip
_IN_PDFLATEX = re.compile("[ -~¡-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž—“”„…€]")


def write(parse: Parse) -> str:
    comment = f"% {parse.place}\n" if parse.place else ""
    return comment + "".join(page for note, each in noted(parse) for page in _pages(each, note))


def _pages(parse: Drawable, note: str) -> Iterable[str]:
    words, _, panels = lay_out(parse, _PANEL_WIDTH, _width)

    def row(first: int, cells: Iterable[tuple[int, int, str]]) -> str:
        parts, reach = [], first
        for start, end, text in cells:
            parts += [""] * (start - reach) + [text]
            reach = end
        return " & ".join(parts)

    for span, rows in panels:
        lines = []
        if note:
            lines.append(rf"\multicolumn{{{len(span)}}}{{l}}{{\footnotesize {_text(note)}}}\\")
        lines.append(
            " & ".join(rf"\ccgword{{{_text(_shortened(words[at]))}}}" for at in span)
            + r"\\[-1.3ex]"
        )
        for bars in rows:
            rules = (
                (a, b, rf"\ccgrule{{{b - a}}}{{{_text(symbol)}}}") for a, b, symbol, *_ in bars
            )
            categories = (
                (a, b, rf"\ccgcat{{{b - a}}}{{{_text(text)}}}") for a, b, _, text, _ in bars
            )
            lines += [row(span.start, rules) + r"\\", row(span.start, categories) + r"\\[-1.3ex]"]
        table = "\n".join(
            [rf"\begin{{tabular}}{{*{{{len(span)}}}{{c}}}}", *lines, r"\end{tabular}"]
        )
        yield f"\\begin{{ccgpage}}%\n{table}%\n\\end{{ccgpage}}\n"


def _shortened(word: str) -> str:
    return word if len(word) <= _MAX_WORD_LENGTH else word[:_MAX_WORD_LENGTH] + "…"


def _width(word: str) -> int:
    return sum(1 if _IN_PDFLATEX.match(each) else len("[U+0000]") for each in _shortened(word))


@lru_cache(maxsize=30_000)
def _text(text: str) -> str:
    return "".join(
        _ESCAPES.get(each)
        or (each if _IN_PDFLATEX.match(each) else rf"\ccgchar{{{ord(each):04X}}}{{{each}}}")
        for each in unicodedata.normalize("NFC", text)
    )
