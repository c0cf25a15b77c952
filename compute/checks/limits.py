"""How much a learner may send. Each limit is checked before the work that it bounds."""

MAX_BYTES = 10 * 2**20
MAX_UNPACKED_BYTES = 32 * 2**20
MAX_NUMBERS = 2_500_000
MAX_TYPED_NUMBERS = 600_000
MAX_LINES = 25_000
MAX_ARRAYS = 8
MAX_AXES = 4
