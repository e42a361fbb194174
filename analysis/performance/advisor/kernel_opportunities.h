#pragma once

#include "analysis/performance/advisor/fusable_chains.h"
#include "analysis/performance/advisor/opportunity.h"
#include "analysis/stats/intervals.h"

namespace npulens
{

/// Adds the kernels that need not run, or not so slowly. Each gains only the time in which nothing else runs, and
/// only within `judged`.
void addKernelOpportunities(const Run& run, ProfileId id, const Coverage& judged,
                            const std::vector<FusableChain>& chains, OpportunitySet& found);

} // namespace npulens
