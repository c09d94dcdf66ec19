import os

# The tests already use every core, and NumPy's idle threads would spin on them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
