// Package deployed reads what a state or a saved plan says about some types of resource, and works
// out how to take deployed objects to the addresses at which the configuration now declares them. It knows
// nothing of clouds, and it never writes a file.
//
// # An example
//
// The pools "web" and "batch" were deployed under count, and "web" has since left the list:
//
//	state   p[0] is web, p[1] is batch
//	config  p[0] is batch
//
// [Configuration.Follow] says where Terraform will look for each object once the configuration's moved blocks have
// acted. For "batch" that is p[1], which is not declared, so the plan destroys it. The caller knows
// pools by name, and says that "batch" is declared at p[0]. [Rescue.Blocks] cannot take it there, as
// "web" holds that address. [Rescue.Commands] can:
//
//	terraform state mv 'p[0]' 'p[2]'
//	terraform state mv 'p[1]' 'p[0]'
//
// Had the configuration been keyed by name, one block would do: from p[1] to p["batch"].
//
// # Secrets
//
// A state holds secrets in the clear. Only the resource types that the caller names are kept, with a
// plan's variables. The parts of an object that are marked sensitive are unknown in its values,
// and no error quotes the file.
package deployed
