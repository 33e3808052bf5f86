# Compiled for the speed of `Matches.of`. A subclass of `chain` cannot be an extension type.
