package dev.failpath.simulate.terraform;

import dev.failpath.terraform.config.StepPhase;

/** One phase of the instance with this index. */
record InstancePhase(int instance, StepPhase phase) {}
