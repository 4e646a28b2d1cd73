"""Make puzzles/words.txt from Debian's wamerican-small: python tools/word_list.py [SOURCE]"""

import codecs
import re
import sys
from pathlib import Path

HERE = Path(__file__).parent
source = Path(sys.argv[1] if sys.argv[1:] else "/usr/share/dict/american-english-small")
plain = re.findall(r"^[a-z]+$", source.read_text(encoding="utf-8"), re.M)
removed = codecs.decode((HERE / "removed.rot13").read_text(encoding="utf-8"), "rot13").split()
words = sorted(set(plain) - set(removed))
(HERE.parent / "puzzles" / "words.txt").write_bytes("".join(f"{w}\n" for w in words).encode())
print(f"{len(plain):,} plain words, {len(removed)} removed, {len(words):,} kept")
