from rest_framework import serializers

from larp.api.base import Shape


class Told(serializers.CharField):
    def to_representation(self, value):
        return f"{self.context['to']}: {value}"


class Inner(Shape):
    word = Told()


class Outer(Shape):
    word = Told()
    words = serializers.ListField(child=Told())
    inner = Inner()
    inners = Inner(many=True)


def test_two_uses_of_a_shape_share_no_field_at_any_depth():
    row = {"word": "a", "words": ["b"], "inner": {"word": "c"}, "inners": [{"word": "d"}]}
    shapes = {name: Outer(row, context={"to": name}) for name in ("Pat", "Riley")}
    assert all(list(shape.fields) == list(row) for shape in shapes.values())
    for name, shape in shapes.items():
        assert shape.data == {
            "word": f"{name}: a",
            "words": [f"{name}: b"],
            "inner": {"word": f"{name}: c"},
            "inners": [{"word": f"{name}: d"}],
        }
