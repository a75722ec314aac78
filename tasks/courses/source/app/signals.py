"""Keeps the activity feed, so that no view has to remember to."""

from django.db.models.signals import post_save
from django.dispatch import receiver

from app.models import Activity, Course, Enrolment, Student


@receiver(post_save, sender=Course)
@receiver(post_save, sender=Enrolment)
@receiver(post_save, sender=Student)
def record_activity(sender, instance, created, **kwargs):
    verb = "created" if created else getattr(instance, "status", "updated")
    Activity.objects.create(kind=f"{sender._meta.model_name}.{verb}", subject_id=instance.pk)
