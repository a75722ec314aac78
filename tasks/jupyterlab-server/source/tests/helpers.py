from datetime import datetime

big_unicode_string = "".join(map(chr, range(0x3B1, 0x3C9))) + " 設定 🪐"


def expected_http_error(caught, status):
    return caught.value.code == status


def rfc3339_to_timestamp(text):
    return datetime.fromisoformat(text).timestamp()
