"""The format's record types, turn digest, metrics and `evaluate`."""

from suites.belief.format.hashing import hash_turn as hash_turn
from suites.belief.format.metrics import compute_amb as compute_amb
from suites.belief.format.metrics import compute_bda as compute_bda
from suites.belief.format.metrics import compute_cer as compute_cer
from suites.belief.format.metrics import compute_gcs as compute_gcs
from suites.belief.format.metrics import compute_iss as compute_iss
from suites.belief.format.metrics import compute_nrs as compute_nrs
from suites.belief.format.records import BeliefEdge as BeliefEdge
from suites.belief.format.records import BeliefNode as BeliefNode
from suites.belief.format.records import BeliefTransition as BeliefTransition
from suites.belief.format.validation import evaluate as evaluate
