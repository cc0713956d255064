from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_arena"),
        ("characters", "0002_weekend"),
        ("ledger", "0004_stakes"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="entry",
            name="entry_changes_something",
        ),
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("spend", "Spend"),
                    ("adjustment", "Adjustment"),
                    ("reversal", "Reversal"),
                    ("ritual", "Ritual"),
                    ("paper", "Paper"),
                    ("card_check", "Card Check"),
                    ("opening", "Opening"),
                    ("stake", "Stake"),
                    ("given", "Given"),
                    ("received", "Received"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("amount", 0), _negated=True),
                    models.Q(("kind__in", ["given", "received", "reversal"]), ("pool", None)),
                    _connector="OR",
                ),
                name="entry_changes_something",
            ),
        ),
    ]
