"""What runs inside a measured process. It imports little, so that it adds little to what is measured."""
