import uuid

import django.db.models.deletion
from django.db import migrations, models

import larp.base.validation


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0002_weekend"),
        ("characters", "0002_weekend"),
        ("ledger", "0002_weekend"),
    ]

    operations = [
        migrations.CreateModel(
            name="QueuedSpend",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("pool_key", models.SlugField(blank=True)),
                ("stock_uuid", models.UUIDField(blank=True, null=True)),
                ("amount", models.PositiveIntegerField()),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[larp.base.validation.validate_one_line],
                    ),
                ),
                (
                    "character_name",
                    models.CharField(
                        max_length=80, validators=[larp.base.validation.validate_one_line]
                    ),
                ),
                (
                    "pool_name",
                    models.CharField(
                        max_length=80, validators=[larp.base.validation.validate_one_line]
                    ),
                ),
                ("awaited_day", models.PositiveIntegerField(blank=True, null=True)),
                ("made_at", models.DateTimeField()),
                ("generation", models.UUIDField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("recorded", "Recorded"),
                            ("refused", "Refused"),
                            ("dismissed", "Dismissed"),
                            ("cancelled", "Cancelled"),
                        ],
                        max_length=16,
                    ),
                ),
                ("refusal", models.TextField(blank=True)),
                (
                    "awaited_event",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.event",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="queued_spends",
                        to="characters.character",
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.entry",
                    ),
                ),
                (
                    "game_day",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.gameday",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="queued_spends",
                        to="campaigns.member",
                    ),
                ),
                (
                    "settled_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
    ]
