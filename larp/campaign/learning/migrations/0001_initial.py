from django.db import migrations, models

import larp.base.validation


def _id() -> "tuple[str, models.BigAutoField[int, int]]":
    return (
        "id",
        models.BigAutoField(
            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
        ),
    )


_GRANT = migrations.CreateModel(
    name="Grant",
    fields=[
        _id(),
        (
            "source",
            models.CharField(
                max_length=120,
                validators=[larp.base.validation.validate_one_line],
                verbose_name="where it came from",
            ),
        ),
        ("granted_at", models.DateTimeField(auto_now_add=True)),
        (
            "character",
            models.ForeignKey("characters.character", models.PROTECT, related_name="grants"),
        ),
        ("formula", models.ForeignKey("grimoire.formula", models.PROTECT, related_name="grants")),
    ],
    options={
        "db_table": "grimoire_grant",
        "constraints": [
            models.UniqueConstraint(fields=("character", "formula"), name="one_grant_per_formula")
        ],
    },
)
_VERSION = migrations.CreateModel(
    name="Version",
    fields=[
        _id(),
        ("number", models.PositiveIntegerField()),
        ("before", models.JSONField(default=dict)),
        ("card", models.JSONField()),
        ("note", models.CharField(blank=True, max_length=200)),
        ("made_at", models.DateTimeField(auto_now_add=True)),
        (
            "formula",
            models.ForeignKey(
                "grimoire.formula", models.CASCADE, related_name="versions", db_index=False
            ),
        ),
        ("made_by", models.ForeignKey("campaigns.member", models.PROTECT, related_name="+")),
    ],
    options={
        "db_table": "grimoire_version",
        "ordering": ["-id"],
        "constraints": [
            models.UniqueConstraint(fields=("formula", "number"), name="one_version_per_number")
        ],
    },
)


class Migration(migrations.Migration):
    """Take over grants and versions from the app `grimoire`, with their tables as they are."""

    initial = True

    dependencies = [("grimoire", "0005_learning")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[_GRANT, _VERSION])]
