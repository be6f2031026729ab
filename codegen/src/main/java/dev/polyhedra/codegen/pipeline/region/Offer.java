package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.lower.storage.Temporaries;
import dev.polyhedra.codegen.optimiser.cost.Proposal;

/**
 * A plan whose temporaries have been placed.
 *
 * @param proposal includes the cost of their buffers
 */
record Offer(Proposal proposal, Temporaries temporaries) {
  /** Places the temporaries of a proposal. */
  static Offer of(Proposal proposal) {
    Temporaries temporaries = new Temporaries(proposal.plan());
    Proposal charged = proposal;
    for (Temporaries.Shared buffer : temporaries.shared()) {
      charged = charged.withBuffer(buffer.array(), buffer.kept());
    }
    return new Offer(charged, temporaries);
  }
}
