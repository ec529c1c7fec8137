"""Makes the graphs of the published models, and trains the project's own layers on top of them."""
