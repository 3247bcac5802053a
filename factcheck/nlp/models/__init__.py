"""The neural models, one to a module: lists in, lists out. Only this package and `training` import torch."""
