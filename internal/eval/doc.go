// Package eval works out the values of a module tree with the present inputs.
//
// # Four kinds of question
//
// Take this pool, linted with env = "dev":
//
//	locals {
//	  profiles = [{ env = "dev", priority = "Spot" }, { env = "prod", priority = "Regular" }]
//	  profile  = one([for p in local.profiles : p if p.env == var.env])
//	}
//	resource "pool" "batch" {
//	  priority = local.profile.priority
//	}
//
// What is priority now? [Expr.Evaluate] says "Spot". A finding rests on that. Whatever cannot be
// known, or is sensitive, is an unknown [Value], and a test of it gives an unknown [Answer].
//
// Each of the other questions has a package below this one, and this one imports none of them:
//
//   - Where may the value come from? Package may ends at the literal "Spot". That gives a finding its causes.
//   - Where is it typed? Package trail notes each place on that way, and a finding is reported at one of them.
//   - What must it be, for all inputs? Package must sees that var.env picks the profile, and proves only that
//     priority is "Spot" or "Regular". A fix that took it for a constant would replace production's pool.
//
// Each of them walks back from a [Part] to the parts that it is passed on from.
//
// # Words
//
// An instance is one of the objects that a block's count or for_each makes. A block that has none with
// the present inputs, or an unknown number, gets one hypothetical instance, whose key is unknown.
//
// A world is a set of values for the inputs. The actual world has those that were given. A hypothetical
// instance lives in another, in which it exists: under count = var.auto ? 0 : 1 with auto true, the
// world forgets var.auto, learns the fact that it is false, and takes each "" and 0 among the variables
// for a placeholder that is still to be filled in. Only a may walk can tell which inputs those are, so
// [NewRoot] is given one, as a [Tracer].
//
// A [Frame] is one instance of a module. In a called one, var.x is the caller's expression, and in the
// caller module.a.out is that output's, so values and traces cross a call as they cross a local.
//
// A term is a number that names a computation, so that two can be compared, and a fact can be kept about one.
//
// # Limits
//
// All work is metered. Input past a limit makes a method panic with a [*Refusal], which package lint
// turns into an error.
package eval
