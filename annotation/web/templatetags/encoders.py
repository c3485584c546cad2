from django import template

from annotation.training.encoders import suggestion_for
from classifier.encoder.catalogue import short_name

register = template.Library()
register.filter("encoder_name", short_name)
register.simple_tag(suggestion_for, name="suggested_encoder")
