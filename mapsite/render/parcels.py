"""A line of JSON and then whole numbers, as one script. `describe/page.js` opens it."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapsite.search.shards import varints, write_shard


class Parcel(NamedTuple):
    header: Mapping[str, object]
    numbers: NDArray[np.integer] = np.zeros(0, int)  # none below zero

    def write(self, path: Path) -> str:
        """Returns its name with a version, so that no cache mixes the files of two builds."""
        header = json.dumps(self.header, ensure_ascii=False, separators=(",", ":"))
        data = header.encode() + b"\n" + varints(self.numbers, np.zeros(0, np.int64)).data.tobytes()
        write_shard(path, data)
        return f"{path.name}?{hashlib.sha256(data).hexdigest()[:8]}"
