"""Input fields that take JSON's types literally: "5" is not a number, and 5 is not a text."""

from rest_framework import serializers


class Text(serializers.CharField):
    def __init__(self, **kwargs):
        super().__init__(trim_whitespace=False, **kwargs)

    def to_internal_value(self, data):
        if not isinstance(data, str):
            self.fail("invalid")
        return data


class Whole(serializers.IntegerField):
    def to_internal_value(self, data):
        if isinstance(data, bool | str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Reference(Whole):
    def __init__(self, **kwargs):
        super().__init__(min_value=1, **kwargs)


class Flag(serializers.BooleanField):
    def to_internal_value(self, data):
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Input(serializers.Serializer):
    """A request body. Keys that it does not declare are refused."""

    def to_internal_value(self, data):
        values = super().to_internal_value(data)
        for key in data:
            if key not in self.fields:
                raise serializers.ValidationError({key: ["This field is not known."]})
        return values

    @classmethod
    def read(cls, request):
        serializer = cls(data=request.data)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data
