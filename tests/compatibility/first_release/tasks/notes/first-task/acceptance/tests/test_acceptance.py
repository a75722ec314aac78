# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from app import main


def test_to_json_gives_the_text():
    assert main.to_json(main.NOTES["1"])["text"] == "Water the plants"
