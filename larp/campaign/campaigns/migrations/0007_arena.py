from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_bgas")]

    operations = [
        migrations.AddField(
            model_name="campaign", name="arena_is_on", field=models.BooleanField(default=True)
        ),
    ]
