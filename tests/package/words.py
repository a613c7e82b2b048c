"""Every word of the language stands, as code, in the Portuguese reference and in the English one."""
import os
import re
import unittest
from pathlib import Path

SOURCE = Path(os.environ["SOURCE"])
DOCS = SOURCE / "docs"
HEADERS = [SOURCE / "include/algsim/tables.h", SOURCE / "libalgsim/base/words.h"]
TABLE = re.compile(r"^#define (\w+)\(X\) */\*(.*?)\*/((?:.*\\\n)*.*)", re.M)
CELL = re.compile(r'"(?:\\.|[^"\\])*"|[^\s,]+')
# A bare list of spellings explains nothing, and a page in Portuguese is not the English reference.
NOT_THE_ENGLISH_REFERENCE = {"english.md", "referencia.md", "tutorial.md"}


def read(path):
    return path.read_text(encoding="utf-8")


def rows():
    """The rows of every table, each as a dictionary by the columns that the table's comment names."""
    for header in HEADERS:
        text = read(header)
        tables = TABLE.findall(text)
        assert tables and len(tables) == text.count("(X)"), f"{header}: a table names no columns"
        for name, heading, body in tables:
            columns = [column.strip() for column in heading.split(",")]
            found = re.findall(r'\bX\(((?:"(?:\\.|[^"\\])*"|[^")])*)\)', body)
            assert found and len(found) == len(re.findall(r"\bX\(", body)), f"{name}: unread rows"
            for row in found:
                yield dict(zip(columns, (cell.strip('"') for cell in CELL.findall(row))))


def spellings(language):
    return {word for row in rows() for word in (row[language], row.get("synonym")) if word}


def words_in_code(markdown):
    """Prose does not count, nor do comments and texts: `de` and `for` would be in any page."""
    fence = re.compile(r"^```\w*\n(.*?)^```", re.S | re.M)
    code = fence.findall(markdown) + re.findall(r"`([^`]+)`", fence.sub("", markdown))
    return set(re.findall(r"\w+", re.sub(r'"[^"\n]*"|//.*', " ", "\n".join(code))))


def english_reference():
    main = DOCS / "language.md"
    linked = set(re.findall(r"\]\(([\w-]+\.md)[#)]", read(main))) - NOT_THE_ENGLISH_REFERENCE
    return [main, *(DOCS / name for name in linked)]


class Words(unittest.TestCase):
    def assert_covered(self, language, pages):
        known = set().union(*(words_in_code(read(page)) for page in pages))
        self.assertEqual(sorted(spellings(language) - known), [], f"missing from {pages[0].name}")

    def test_the_tables_are_read(self):
        self.assertLessEqual({"fimatomico", "escolha", "traco", "SIRO", "valor"}, spellings("Portuguese"))
        self.assertLessEqual({"endatomic", "choose", "trace", "SIRO", "value"}, spellings("English"))

    def test_only_code_counts(self):
        page = 'a `b.c`, d\n```algsim\ne("f"); // g\n```\nh `i`\n'
        self.assertEqual(words_in_code(page), {"b", "c", "e", "i"})

    def test_portuguese_reference(self):
        self.assert_covered("Portuguese", [DOCS / "referencia.md"])

    def test_english_reference(self):
        self.assert_covered("English", english_reference())


if __name__ == "__main__":
    unittest.main()
