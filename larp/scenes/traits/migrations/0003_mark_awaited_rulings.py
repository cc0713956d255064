from typing import Any

from django.db import migrations

_PAST_D12 = 14


def _awaits_referee(condition: dict[str, Any]) -> bool:
    return (
        any(each["experience"] is None for each in condition.get("endings", ()))
        or any(map(_needs_wording, condition.get("imbalances", ())))
        or (_PAST_D12 in condition.get("trauma", {}).values() and not condition["is_ended"])
    )


def _needs_wording(imbalance: dict[str, Any]) -> bool:
    wording = imbalance["wording"]
    if wording is None:
        return True
    is_own = bool(wording["name"] or wording["acting_out"])
    return is_own and wording["rank"] != imbalance["aggravation"] // 10


def mark(apps: Any, schema_editor: Any) -> None:
    profiles = apps.get_model("traits", "Profile").objects.using(schema_editor.connection.alias)
    waiting = [each.pk for each in profiles.all() if _awaits_referee(each.condition)]
    profiles.filter(pk__in=waiting).update(awaits_referee=True)


class Migration(migrations.Migration):
    dependencies = [("traits", "0002_healing_and_rulings")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop, elidable=True)]
