from app import main


def test_to_json_gives_the_text():
    assert main.to_json(main.NOTES["1"])["text"] == "Water the plants"
