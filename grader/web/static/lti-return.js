// Hand the chosen link back to the LMS without another click.
document.getElementById("reply").submit();
