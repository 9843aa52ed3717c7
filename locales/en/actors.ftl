actor-approved = { $agent }, approved by { $manager }
actor-command-line = Command line
actor-default = Default
actor-key = { $name } (key …{ $ending })
actor-pairing-code = Pairing code
actor-policy = Policy
actor-window = Desktop till
