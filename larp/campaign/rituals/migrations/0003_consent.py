import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_arena"),
        ("rituals", "0002_terms"),
    ]

    operations = [
        migrations.AddField(
            model_name="share",
            name="agreed_by",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="campaigns.member",
            ),
        ),
        migrations.AlterField(
            model_name="casting",
            name="state",
            field=models.CharField(
                choices=[
                    ("asked", "Waiting for consent"),
                    ("recorded", "Recorded"),
                    ("cancelled", "Cancelled"),
                    ("undone", "Undone"),
                    ("lapsed", "Lapsed"),
                ],
                default="asked",
                max_length=9,
            ),
        ),
    ]
