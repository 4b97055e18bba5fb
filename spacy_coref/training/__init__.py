"""Training a model: corpus readers, augmentation, distillation and the run."""
