from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0005_hand_overs"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="recorded_at",
            field=models.DateTimeField(blank=True, null=True),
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
                    ("write_off", "Write Off"),
                ],
                max_length=16,
            ),
        ),
    ]
