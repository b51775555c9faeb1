"""What `langgraph.deploy.json` names: the team on a server whose clients are not trusted."""
