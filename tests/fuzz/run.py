"""Coverage-guided fuzzing, which needs `pip install atheris`:

python -m tests.fuzz.run TARGET -max_total_time=600
"""

import sys
import tempfile
from pathlib import Path

import atheris

if __name__ == "__main__":
    with atheris.instrument_imports(include=["judge"]), tempfile.TemporaryDirectory() as corpus:
        from tests.fuzz.targets import TARGETS

        target, seeds = TARGETS[sys.argv[1]]
        for number, seed in enumerate(seeds()):
            Path(corpus, str(number)).write_text(seed)
        atheris.Setup([sys.argv[0], corpus, "-timeout=10", *sys.argv[2:]], target)
        atheris.Fuzz()
